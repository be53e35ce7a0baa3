"""What each seat has observed: events, views and sampling."""
