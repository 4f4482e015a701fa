"""What people use today, each as a set of settings to tune among."""
