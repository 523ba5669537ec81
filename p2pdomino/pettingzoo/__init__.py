"""Every game as a PettingZoo environment. It needs the extra: `pip install "p2pdomino[pettingzoo]"`."""

try:
    from p2pdomino.pettingzoo.encoding import Encoding
    from p2pdomino.pettingzoo.environment import DominoEnv, env
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"p2pdomino.pettingzoo needs {missing.name}. Install p2pdomino with the extra [pettingzoo].",
        name=missing.name,
    ) from missing

__all__ = ["DominoEnv", "Encoding", "env"]
