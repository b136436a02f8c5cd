"""Marks a class: whose work is whose, its marks, the gradebook and the pages. Students' code runs in a Runner."""
