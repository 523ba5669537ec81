"""Rate limiting with a token bucket. The caller gives the time."""


class TokenBucket:
    def __init__(self, burst: int, per_second: int, now: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._at = float(burst), now

    def spend(self, now: float) -> bool:
        """Take one token. False if the bucket is empty."""
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
