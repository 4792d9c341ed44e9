"""Fortune Favors the Phreaks: push-your-luck dice, in free play or as a job."""
