"""A party in line mode. The others do not wait, so news is told as it comes, at any prompt."""
