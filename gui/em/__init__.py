"""The EM tab's panels."""
