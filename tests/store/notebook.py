"""A script that holds a database open and runs each line that it is sent."""

NOTEBOOK = """
import duckdb, sys
database = duckdb.connect(sys.argv[1])
print(flush=True)
for line in sys.stdin:
    database.execute(line)
    print(flush=True)
"""
