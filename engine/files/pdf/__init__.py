"""Reading and drawing PDFs. Only this package calls PDFium, which is not thread-safe."""
