"""Menus, card choosers and browsers that take all input, and fades between views."""
