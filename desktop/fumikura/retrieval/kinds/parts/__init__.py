"""Questions that hold others: two things asked at once, or one that is asked of a person who must be found first."""
