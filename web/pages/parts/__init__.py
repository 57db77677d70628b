"""The parts of the pages that both games have. Each has its template in templates/parts, and its styles likewise."""
