"""What a use case answers with: views, receipts and sentences, and what they may not show."""
