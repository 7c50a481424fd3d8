[not, a, job]
