def same(text):
    return text.strip()
