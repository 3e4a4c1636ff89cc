"""`make test` starts each kernel with this file, so that any warning which a reader would see fails its cell."""

import warnings


def _raise_warning(message, *_):
    raise message


warnings.showwarning = _raise_warning
