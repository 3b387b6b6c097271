"""The company's customers: finding, describing, merging and exporting them."""
