"""The parts that games are made of. Each decides one thing, and says in words what it decides."""
