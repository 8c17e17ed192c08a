"""Hosting a table: the invitations, the ssh server, and each guest's terminal."""
