"""Random values for a command's fields."""

import msgspec.inspect as shapes


def anything(shape, chance, words):
    """A value of a command's type, with the names that are on the table and numbers small enough to mean something."""
    match shape:
        case shapes.StructType(fields=fields):
            wanted = [field for field in fields if field.required or chance.random() < 0.5]
            return {field.encode_name: anything(field.type, chance, words) for field in wanted}
        case shapes.UnionType(types=types):
            return anything(chance.choice(types), chance, words)
        case shapes.LiteralType(values=values):
            return chance.choice(values)
        case shapes.IntType(ge=least, le=most):
            return chance.randint(max(least or 0, -4), min(most or 20, chance.choice([4, 12, 20]) + max(least or 0, 0)))
        case shapes.VarTupleType(item_type=item):
            return [anything(item, chance, words) for _ in range(chance.randrange(4))]
        case shapes.StrType():
            return chance.choice(words)
        case shapes.BoolType():
            return chance.random() < 0.6
        case shapes.NoneType():
            return None
    return chance.choice([0, 3, 500, 40_000])
