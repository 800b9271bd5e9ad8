"""The admin at /admin/: lists to read and actions to take, and nothing to edit."""
