"""The version of hexnb."""

VERSION = "0.1.0"
