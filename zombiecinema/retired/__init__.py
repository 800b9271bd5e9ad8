"""Keeps every name that a release offered importable from the path that it had then.

`tables/` says where each old name is now, `code/` holds what the product no longer uses, and
`finder` serves both to the import system. Nothing else imports this package.

A table entry has one of three forms:

    "old.module": "new.module"
    "old.module:name": "new.module:name"
    "old.module:Class.member": "new.module:function_or_property"
"""
