"""The version of hexnb."""

VERSION = "0.2.0"
