"""The timeline: severity, time left and the Void score as one picture, for one person or many."""
