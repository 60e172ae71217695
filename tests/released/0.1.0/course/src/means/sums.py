def summary(values):
    mean = sum(values) / len(values)
    return {"values": values, "count": len(values), "mean": mean, "inside": mean < max(values)}


def rotated(result, seed):
    values = result["values"][seed:] + result["values"][:seed]
    return {"share": max(values) / sum(values)}
