"""Text in pictures, recognised on this computer."""
