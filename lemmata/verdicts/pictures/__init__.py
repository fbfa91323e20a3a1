"""The numbers behind a page's pictures, from a claim's tree and setting alone."""
