"""PDF pages and images as text, paths and pixels in one frame; OCR engines; limits."""
