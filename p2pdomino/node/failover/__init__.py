"""Failover: finding the table again after losing its host, and electing a new one."""
