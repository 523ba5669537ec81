"""The data folder: records, seat keys and saved rules, and what can be read from them."""
