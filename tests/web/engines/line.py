"""The network between one device and the service, which a test can cut."""

import socket
import socketserver
import threading
from contextlib import suppress


class Line(socketserver.ThreadingTCPServer):
    """Passes bytes to a port on loopback. Its own port gives its device a storage of its own."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self._port, self._up, self._open = port, True, set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def cut(self):
        self._up = False
        for end in list(self._open):
            _hang_up(end)

    def mend(self):
        self._up = True

    def server_close(self):
        self.shutdown()
        self.cut()
        super().server_close()

    def finish_request(self, device, _):
        self._open.add(device)
        if self._up:
            with socket.create_connection(("127.0.0.1", self._port)) as service:
                answers = threading.Thread(target=_pass_on, args=[service, device], daemon=True)
                answers.start()
                _pass_on(device, service)
                answers.join()
        self._open.discard(device)


def _pass_on(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
