"""What every game shares: values, prompts, dice, events and the step between two moments."""
