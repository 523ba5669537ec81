"""Wine lacks the socket ioctl with which trio looks for layered network drivers. It has none of those."""

import sys
from importlib.machinery import PathFinder


class MendTrio:
    """Waits for trio to be imported, so that a program without it starts as it would on Windows."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name != "trio._core._io_windows":
            return None
        spec = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_mend(module):
            load(module)
            underlying = module._get_underlying_socket
            module._get_underlying_socket = lambda sock, which=None: underlying(sock)

        spec.loader.exec_module = load_and_mend
        return spec


sys.meta_path.insert(0, MendTrio)
