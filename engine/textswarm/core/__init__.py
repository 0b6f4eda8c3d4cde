"""What every stage needs: errors, settings, progress, caching and parallel work."""
