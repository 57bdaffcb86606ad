"""The version of hexnb."""

VERSION = "0.3.2"
