"""The pages of any campaign between forces. A rulebook gives its words in a `CampaignText`."""
