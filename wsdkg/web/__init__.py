"""``wsdkg serve``: a page and a JSON API over the library."""
