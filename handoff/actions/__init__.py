"""What operators do, by subject. The inbox, the admin and the API all call these."""
