"""Dialogs, menus and card choosers, which take all input; and fades between views."""
