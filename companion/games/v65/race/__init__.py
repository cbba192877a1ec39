"""One race: each horse's form, and what each throw does."""
