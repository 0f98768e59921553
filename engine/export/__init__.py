"""One printable model, written as DOCX and XLSX here, and as PDF and paper by widgets.common.printing."""
