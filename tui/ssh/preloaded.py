"""Imported once by the process that screens are forked from."""

from whomp.tui.ssh.terminal import preload

preload()
