"""What shapes cannot express: photographs, and the colour cloud that turns."""
