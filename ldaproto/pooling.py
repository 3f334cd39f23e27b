from ldaproto.prototype import select_prototype
def consensus(runs):
    return select_prototype(runs).model
