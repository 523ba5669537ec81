"""The part of a node that follows the record and plays a seat."""
