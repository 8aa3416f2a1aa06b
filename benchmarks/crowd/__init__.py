"""What a crowd, or one greedy client, does to everyone else."""
