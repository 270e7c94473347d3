"""The check on dates, and on the ages and durations that follow from them."""
