def visible(cell):
    """A pyte cell without what cannot be seen: the ink of a plain space."""
    blank = cell.data == " " and not (cell.reverse or cell.underscore or cell.strikethrough)
    return cell._replace(fg="default", bold=False) if blank else cell
