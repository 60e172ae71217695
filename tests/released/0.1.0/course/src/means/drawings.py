from matplotlib.figure import Figure


def bars(result, width):
    figure = Figure(figsize=(4.6, 2))
    figure.subplots().bar(range(result["count"]), result["values"], width)
    return figure
