"""The Chinese edition, which is made from the English lessons and their gettext catalogues."""
