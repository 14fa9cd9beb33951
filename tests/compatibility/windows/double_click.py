"""What `Open Mastermind.exe` runs. Its window closes as it ends, so a failure waits to be read."""

import sys
import traceback
from contextlib import suppress

try:
    from tournament_cli.main import main

    sys.argv.insert(1, "open")
    main()
except SystemExit as ended:
    if ended.code not in (1, 2, 3):  # Refused, misused, or could not start.
        raise
except Exception:
    traceback.print_exc()
with suppress(EOFError, KeyboardInterrupt):
    input("Press Enter to close this window.")
sys.exit(1)
