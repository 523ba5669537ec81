"""What can be wrong with an address."""

from p2pdomino.phrases import template

NOT_AN_ADDRESS = template(
    '"{given}" is not an address: write HOST, HOST:PORT or [V6]:PORT, as the host shows it.'
)
WRONG_PORT = template('The port in "{given}" must be a number from 1 to 65535.')
SEVERAL_ADDRESSES = template("That is more than one address. Give just one: {addresses}.")
