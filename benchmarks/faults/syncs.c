/* Preloaded, it hands each sync to power_cuts.py, which plays the part of the disk. */

void (*on_sync)(int descriptor);

int fsync(int descriptor) {
    if (on_sync) on_sync(descriptor);
    return 0;
}

int fdatasync(int descriptor) { return fsync(descriptor); }
