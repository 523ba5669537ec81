"""The cryptography: hashing, keys, secret sharing, and the two fair deals."""
