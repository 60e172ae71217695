# %% [markdown]
# # LAB 01：自己求平均

# %%
print(sum([1, 2, 6]) / 3)
