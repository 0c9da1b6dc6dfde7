"""The screens of the Homestead campaign, one for each stop on the trail."""
