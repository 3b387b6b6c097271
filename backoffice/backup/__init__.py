"""One portable file that holds every row and every media file, on either database."""
