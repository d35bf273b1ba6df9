"""What students take home: a step's numbers, as code and as an exercise."""
